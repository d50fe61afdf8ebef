package main

import (
	"cmp"
	"log/slog"
	"maps"
	"path/filepath"
	"slices"

	"fastbrowser/approval"
	"fastbrowser/bridge"
	"fastbrowser/compose"
	"fastbrowser/selection"
	"fastbrowser/server"
	"fastbrowser/server/internal/audit"
	"fastbrowser/server/internal/config"
	"fastbrowser/server/internal/controller"
	"fastbrowser/server/internal/plan"
	"fastbrowser/server/internal/secret"
)

// openConfig returns a function that gives the configuration as it now stands.
func (in *invocation) openConfig() (current func() *config.Config, path string, err error) {
	source, err := config.Open(in.configFile, in.overrides)
	if err != nil {
		return nil, "", usage(err)
	}
	current = func() *config.Config {
		c := source.Current(in.log)
		_ = in.logLevel.UnmarshalText([]byte(c.LogLevel)) // config has checked it
		return c
	}
	return current, source.Path(), nil
}

// An app is the parts wired together. Making one starts no browser and reads
// no key.
type app struct {
	browser    *bridge.Browser
	audit      *audit.Log
	controller *controller.Controller
	maxSteps   int
	askIn      string
	log        *slog.Logger
}

// newApp takes the address that the server listens on, if any, so that the
// browser is never sent there.
func (in *invocation) newApp(current func() *config.Config, ownAddress string) (*app, error) {
	c, log := current(), in.log
	browser, err := newBrowser(c, ownAddress, log)
	if err != nil {
		return nil, usage(err)
	}
	a := &app{browser: browser, maxSteps: c.MaxSteps, askIn: c.AskIn, log: log}
	if c.AuditLog != "" {
		if a.audit, err = audit.Open(c.AuditLog); err != nil {
			browser.Close()
			return nil, usage(err)
		}
	}
	a.controller = controller.New(controller.Options{
		Means: plan.Means{
			Gate: c.NewGate(), Audit: a.audit, UploadDir: c.UploadDir, DownloadDir: c.DownloadDir, Logger: log,
			Selector: func() (selection.Selector, error) { return current().NewSelector() },
			Composer: func() (*compose.Model, error) { return current().NewComposer() },
		},
		Secrets: &secret.Vault{Read: func() []secret.Secret { return readSecrets(current()) }, PasswordOrigins: passwordOrigins(c), Log: &in.logOutput},
		Browser: browser, Jobs: jobStore(), Flows: flowFolder(), AllowScreenshots: c.AllowScreenshots, MaxSteps: c.MaxSteps,
	})
	return a, nil
}

func (a *app) serverOptions() server.Options {
	options := server.Options{Controller: a.controller, MaxSteps: a.maxSteps, FlowDir: string(a.controller.Flows), Version: buildVersion(), Logger: a.log}
	options.Off = server.Off{
		Screenshots: !a.controller.AllowScreenshots, Uploads: a.controller.UploadDir == "", Downloads: a.controller.DownloadDir == "",
		Window: !a.browser.MayHaveWindow(),
	}
	if a.askIn != "client" {
		options.Fallback, options.OnlyFallback = approval.Desktop{}, a.askIn == "desktop"
	}
	return options
}

func (a *app) close() {
	a.browser.Close()
	if err := a.audit.Close(); err != nil {
		a.log.Error("closing the audit log", "error", err)
	}
}

func newBrowser(c *config.Config, ownAddress string, log *slog.Logger) (*bridge.Browser, error) {
	options := bridge.Options{
		CDPURL:       c.CDPURL,
		ExecPath:     c.Browser,
		Headless:     c.Headless,
		ProfileDir:   lastingProfile(c),
		StartURL:     c.StartURL,
		AllowOrigins: c.AllowOrigin,
		OwnAddress:   ownAddress,
		DownloadDir:  c.DownloadDir,
		Logger:       log,
	}
	if c.CDPURL != "" {
		var err error
		if options.CDPHeaders, err = c.Headers(); err != nil {
			return nil, err
		}
	}
	return bridge.New(options)
}

// lastingProfile is empty if the profile is to be a temporary one.
func lastingProfile(c *config.Config) string {
	switch {
	case c.Isolated:
		return ""
	case c.ProfileDir != "" || config.Dir() == "":
		return c.ProfileDir
	}
	return filepath.Join(config.Dir(), "profile")
}

func readSecrets(c *config.Config) (secrets []secret.Secret) {
	for _, name := range slices.Sorted(maps.Keys(c.Secrets)) {
		value, readErr := c.Secrets[name].Read()
		origins, originsErr := bridge.ParseOrigins(c.Secrets[name].Origins)
		s := secret.Secret{Name: name, Value: value, Origins: origins, Err: cmp.Or(readErr, originsErr)}
		if c.Secrets[name].TOTP && s.Err == nil {
			var key string
			key, s.Code, s.Err = config.OneTimeCodes(value)
			s.Value = cmp.Or(key, value)
		}
		secrets = append(secrets, s)
	}
	return secrets
}

func passwordOrigins(c *config.Config) *bridge.Origins {
	origins, err := bridge.ParseOrigins(c.AllowPasswords)
	if err != nil || len(c.AllowPasswords) == 0 {
		return nil
	}
	return &origins
}
