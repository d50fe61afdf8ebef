// Package packages installs what "make dist" built, outside the checkout, and
// has each form do a task through a real client and browser: make packages.
package packages
