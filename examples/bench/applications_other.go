//go:build !unix

package main

import (
	"context"
	"errors"
)

func startApplication(context.Context, string) (application, error) {
	return application{}, errors.New("the real applications start only on Unix: choose other tasks with -tasks")
}
