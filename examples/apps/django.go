//go:build unix

package apps

import (
	"context"
	"embed"
	"os"
)

//go:embed shop/*.py
var djangoProject embed.FS

// python is the system's own, which sees the system's Django.
const python = "/usr/bin/python3"

// Django starts Django's admin site for a small shop. Its 67 customers, at
// /admin/shop/customer/, take three pages. A customer has yes/no columns, a city
// by autocomplete, tags in a two-pane chooser, and phones as inline rows.
// An invoice has an amount, and a date in a text field. An order has lines, which are added one by one.
func Django(ctx context.Context) (*App, error) {
	return start(ctx, "django", func(ctx context.Context, a *App) error {
		a.SignIn = a.Origin + "/admin/login/"
		a.env = append(a.env, "DJANGO_SETTINGS_MODULE=shop.settings", "SHOP_DATABASE="+a.Database())
		if err := os.CopyFS(a.dir, djangoProject); err != nil {
			return err
		}
		if _, err := output(a.command(ctx, python, "-m", "shop.seed", User, Password)); err != nil {
			return err
		}
		return a.serve(ctx, python, "-m", "django", "runserver", "--noreload", a.address())
	})
}
