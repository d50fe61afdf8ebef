//go:build unix

package apps

import (
	"context"
	"embed"
	"os"
	"path/filepath"
	"strings"
)

//go:embed blog
var wordPressSite embed.FS

// WordPress starts WordPress, with a classic theme. Its menu "Main", at
// /wp-admin/nav-menus.php, has Home, Shop, Blog and Contact, in that order.
func WordPress(ctx context.Context) (*App, error) {
	return start(ctx, "wordpress", func(ctx context.Context, a *App) error {
		a.SignIn = a.Origin + "/wp-login.php"
		a.env = append(a.env, "BLOG_ORIGIN="+a.Origin, "BLOG_SOCKET="+filepath.Join(a.dir, "db.sock"))
		a.Data = "mariadb --no-defaults --socket=" + filepath.Join(a.dir, "db.sock") + " --execute 'show tables' blog"
		a.query = func(ctx context.Context, sql string) (string, error) {
			rows, err := output(a.command(ctx, "mariadb", "--no-defaults", "--socket=db.sock", "--batch", "--raw", "--skip-column-names", "--execute", sql, "blog"))
			return strings.ReplaceAll(rows, "\t", "|"), err
		}
		folder, err := cached(ctx, "wordpress/usr/share/wordpress")
		if err != nil {
			return err
		}
		if err := os.CopyFS(a.dir, wordPressSite); err != nil {
			return err
		}
		return a.serve(ctx, "sh", "blog/serve.sh", folder, a.address(), User, Password)
	})
}
