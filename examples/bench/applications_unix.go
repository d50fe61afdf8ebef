//go:build unix

package main

import (
	"context"

	"fastbrowser/examples/apps"
)

func startApplication(ctx context.Context, name string) (application, error) {
	app, err := map[string]func(context.Context) (*apps.App, error){gitea: apps.Gitea, django: apps.Django}[name](ctx)
	if err != nil {
		return application{}, err
	}
	return application{app.Origin, app.SignIn, apps.User, apps.Password, app}, nil
}
