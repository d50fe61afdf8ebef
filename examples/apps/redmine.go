//go:build unix

package apps

import (
	"context"
	"embed"
	"os"
)

//go:embed tracker
var redmineInstance embed.FS

// Redmine starts Redmine, with 8 users of like names, and the projects webshop,
// webshop-app and warehouse. Each has versions, categories and members. Their 140
// issues have like subjects, three custom fields, and some logged time.
func Redmine(ctx context.Context) (*App, error) {
	return start(ctx, "redmine", func(ctx context.Context, a *App) error {
		a.SignIn = a.Origin + "/login"
		if err := os.CopyFS(a.dir, redmineInstance); err != nil {
			return err
		}
		return a.serve(ctx, "sh", "tracker/serve.sh", a.address(), User, Password)
	})
}
