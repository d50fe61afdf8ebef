package main

import (
	"context"
	"fmt"
	"net"
	"os"
	"slices"

	"fastbrowser/server"
	"fastbrowser/server/internal/config"
)

type serveCommand struct{}

func (serveCommand) Run(ctx context.Context, in *invocation) error {
	current, _, err := in.openConfig()
	if err != nil {
		return err
	}
	if current().Transport != "stdio" {
		return serveHTTP(ctx, in, current)
	}

	app, err := in.newApp(current, "")
	if err != nil {
		return err
	}
	defer app.close()
	if isTerminal(os.Stdin) {
		in.log.Info("waiting for an MCP client on standard input; to try it yourself, run: fast-browser demo")
	}
	return server.ServeStdio(ctx, app.serverOptions(), os.Stdin, os.Stdout)
}

func serveHTTP(ctx context.Context, in *invocation, current func() *config.Config) error {
	c := current()
	token, tokenKeptIn, err := config.Token()
	if err != nil {
		return usage(err)
	}
	listener, err := net.Listen("tcp", c.Listen)
	if err != nil {
		return fmt.Errorf("%w; choose another address with --listen", err)
	}
	defer listener.Close()
	address := listener.Addr().(*net.TCPAddr)

	app, err := in.newApp(current, address.String())
	if err != nil {
		return err
	}
	defer app.close()

	in.log.Info("serving MCP", "url", endpointURL(c.Transport, address.String()), "token_in", tokenKeptIn)
	if !address.IP.IsLoopback() {
		in.log.Warn("other machines can connect, and the token travels unencrypted: put a TLS proxy in front")
	}
	listenHost, _, _ := net.SplitHostPort(c.Listen) // config has checked it
	endpoint := server.Endpoint{Listener: listener, Token: token, Hosts: slices.Concat(c.AllowHost, []string{listenHost})}
	if c.Transport == "sse" {
		return server.ServeSSE(ctx, app.serverOptions(), endpoint)
	}
	return server.ServeStreamable(ctx, app.serverOptions(), endpoint)
}

func endpointURL(transport, address string) string {
	if transport == "sse" {
		return "http://" + address + "/sse"
	}
	return "http://" + address + "/mcp"
}
