//go:build unix

package apps

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"
)

const nodeREDSettings = `module.exports = {
	uiHost: '127.0.0.1',
	uiPort: %s,
	flowFile: 'flows.json',
	credentialSecret: false,
	telemetry: { enabled: false, updateNotification: false },
	externalModules: { palette: { allowInstall: false } },
	editorTheme: { tours: false, palette: { catalogues: [] } },
};
`

// NodeRED starts Node-RED with one empty flow. It has no accounts: its SignIn is the editor.
func NodeRED(ctx context.Context) (*App, error) {
	return start(ctx, "nodered", func(ctx context.Context, a *App) error {
		a.SignIn = a.Origin + "/"
		a.Data = "curl " + a.Origin + "/flows"
		program, err := cached(ctx, "nodered/node_modules/node-red/red.js")
		if err != nil {
			return err
		}
		_, port, _ := net.SplitHostPort(a.address())
		if err := os.WriteFile(filepath.Join(a.dir, "settings.js"), fmt.Appendf(nil, nodeREDSettings, port), 0o600); err != nil {
			return err
		}
		return a.serve(ctx, "node", program, "--userDir", a.dir)
	})
}

// NodeREDFlows returns the nodes that are deployed, as JSON.
func NodeREDFlows(ctx context.Context, a *App) (string, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, a.Origin+"/flows", nil)
	if err != nil {
		return "", err
	}
	return send(http.DefaultClient, request)
}
