// Package clients runs the real Codex and Gemini CLI against fast-browser: make clients.
//
// Each gets a scratch home with the snippet that "fast-browser config" prints. Its
// model is a script on loopback, so no key is needed and nothing here judges a model.
package clients
