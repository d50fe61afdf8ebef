//go:build unix

// Try runs one of the seeded applications until it is interrupted.
//
//	go run ./examples/apps/try NAME
package main

import (
	"context"
	"fmt"
	"maps"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"fastbrowser/examples/apps"
)

var starters = map[string]func(context.Context) (*apps.App, error){
	"django":     apps.Django,
	"gitea":      apps.Gitea,
	"nodered":    apps.NodeRED,
	"pocketbase": apps.PocketBase,
	"redmine":    apps.Redmine,
	"roundcube":  apps.Roundcube,
	"tryton":     apps.Tryton,
	"wordpress":  apps.WordPress,
}

func main() {
	if err := run(strings.Join(os.Args[1:], " ")); err != nil {
		fmt.Fprintln(os.Stderr, "try:", err)
		os.Exit(1)
	}
}

func run(name string) error {
	start := starters[name]
	if start == nil {
		return fmt.Errorf("name one application: %s", strings.Join(slices.Sorted(maps.Keys(starters)), ", "))
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	app, err := start(ctx)
	if err != nil {
		return err
	}
	fmt.Printf("Sign in at %s as %s, with the password %s\nIts data lasts until you press Ctrl+C. To read it:\n%s\n", app.SignIn, app.User, apps.Password, app.Data)
	<-ctx.Done()
	return app.Close()
}
