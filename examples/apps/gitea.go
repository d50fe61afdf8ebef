//go:build unix

package apps

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
)

const giteaSettings = `RUN_MODE = prod
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = %s
ROOT_URL = %s/
OFFLINE_MODE = true
DISABLE_SSH = true
[database]
DB_TYPE = sqlite3
PATH = %s
[security]
INSTALL_LOCK = true
; The default hash would be most of the time that seeding takes.
PASSWORD_HASH_ALGO = pbkdf2_v1
[cron.update_checker]
ENABLED = false
[openid]
ENABLE_OPENID_SIGNIN = false
[actions]
ENABLED = false
[log]
LEVEL = Warn
`

// Gitea starts Gitea, with the repository [GiteaRepo].
func Gitea(ctx context.Context) (*App, error) {
	return start(ctx, "gitea", func(ctx context.Context, a *App) error {
		a.SignIn = a.Origin + "/user/login"
		a.env = append(a.env, "GITEA_WORK_DIR="+a.dir, "GITEA_CUSTOM="+a.dir, "USER=gitea")
		gitea := filepath.Join(a.dir, "gitea")
		if err := errors.Join(copyGitea(ctx, gitea), configureGitea(a)); err != nil {
			return err
		}
		if err := a.serve(ctx, gitea, "web"); err != nil {
			return err
		}
		if _, err := output(a.command(ctx, gitea, "admin", "user", "create", "--admin", "--must-change-password=false",
			"--username", User, "--password", Password, "--email", User+"@example.com")); err != nil {
			return err
		}
		return seedGitea(ctx, a)
	})
}

// copyGitea takes the program out of the module's .cache, which another account may be unable to reach.
func copyGitea(ctx context.Context, to string) error {
	program, err := cached(ctx, "gitea/bin/gitea")
	if err == nil {
		_, err = output(exec.CommandContext(ctx, "install", program, to))
	}
	return err
}

func configureGitea(a *App) error {
	_, port, _ := net.SplitHostPort(a.address())
	conf := filepath.Join(a.dir, "conf")
	ini := filepath.Join(conf, "app.ini")
	return errors.Join(os.Mkdir(conf, 0o700), os.WriteFile(ini, fmt.Appendf(nil, giteaSettings, port, a.Origin, a.Database()), 0o600), a.leaveRoot())
}

// GiteaAPI calls Gitea's REST API as [User], with a path such as "/user/repos". body may be nil.
func GiteaAPI(ctx context.Context, a *App, method, path string, body any) (string, error) {
	encoded, err := json.Marshal(body)
	if err != nil {
		return "", err
	}
	request, err := http.NewRequestWithContext(ctx, method, a.Origin+"/api/v1"+path, bytes.NewReader(encoded))
	if err != nil {
		return "", err
	}
	request.SetBasicAuth(User, Password)
	request.Header.Set("Content-Type", "application/json")
	return send(http.DefaultClient, request)
}
