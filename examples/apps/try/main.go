//go:build unix

// Try runs one of the seeded applications until it is interrupted.
//
//	go run ./examples/apps/try gitea|django|wordpress|nodered
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"

	"fastbrowser/examples/apps"
)

var starters = map[string]func(context.Context) (*apps.App, error){"gitea": apps.Gitea, "django": apps.Django, "wordpress": apps.WordPress, "nodered": apps.NodeRED}

func main() {
	if err := run(strings.Join(os.Args[1:], " ")); err != nil {
		fmt.Fprintln(os.Stderr, "try:", err)
		os.Exit(1)
	}
}

func run(name string) error {
	start := starters[name]
	if start == nil {
		return errors.New("name one application: gitea, django, wordpress or nodered")
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	app, err := start(ctx)
	if err != nil {
		return err
	}
	fmt.Printf("Sign in at %s as %s, with the password %s\nIts data is in %s until you press Ctrl+C.\n", app.SignIn, apps.User, apps.Password, filepath.Dir(app.Database()))
	<-ctx.Done()
	return app.Close()
}
