//go:build unix

package apps

import (
	"context"
	"embed"
	"os"
	"path/filepath"
)

//go:embed ledger
var trytonSite embed.FS

// Tryton starts Tryton with invoicing, for a company that has a chart of accounts and
// open fiscal years. It has 90 parties of like names, 12 products, and 24 invoices
// in pairs that differ in one line, of which 6 are posted.
func Tryton(ctx context.Context) (*App, error) {
	return start(ctx, "tryton", func(ctx context.Context, a *App) error {
		a.SignIn = a.Origin + "/"
		if err := os.CopyFS(a.dir, trytonSite); err != nil {
			return err
		}
		// Tryton names the file after the database.
		if err := os.Symlink("shop.sqlite", filepath.Join(a.dir, "data.db")); err != nil {
			return err
		}
		return a.serve(ctx, "sh", "ledger/serve.sh", a.address(), User, Password)
	})
}
