// Package desktop tests a browser with a window, beside another program, under a real window manager: make dialog.
package desktop
