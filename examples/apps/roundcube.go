//go:build unix

package apps

import (
	"context"
	"embed"
	"os"
	"path/filepath"
)

//go:embed mail
var roundcubeSite embed.FS

// Roundcube starts Roundcube over Dovecot, with filters. The inbox has 130 mails of
// like senders and subjects, which take three pages; the address book has 60 contacts.
// What is sent goes no further than the table "sent" of its database.
func Roundcube(ctx context.Context) (*App, error) {
	return start(ctx, "roundcube", func(ctx context.Context, a *App) error {
		a.SignIn = a.Origin + "/"
		a.Data = "sqlite3 -readonly " + a.Database() + " 'select * from sent' 'select * from contacts' 'select * from identities'\n" +
			"grep -r ^Subject: " + filepath.Join(a.dir, "Maildir") + "  # a file's name ends in its flags\n" +
			"tail " + filepath.Join(a.dir, "sieve", "*.sieve")
		for _, name := range []string{"IMAP_PORT", "SMTP_PORT", "SIEVE_PORT"} {
			port, err := freePort()
			if err != nil {
				return err
			}
			a.env = append(a.env, name+"="+port)
		}
		if err := os.CopyFS(a.dir, roundcubeSite); err != nil {
			return err
		}
		if err := a.leaveRoot(); err != nil {
			return err
		}
		return a.serve(ctx, "sh", "mail/serve.sh", a.address(), User, Password)
	})
}
