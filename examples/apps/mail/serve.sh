#!/bin/sh
# Usage: serve.sh ADDRESS USER PASSWORD, with IMAP_PORT, SMTP_PORT and SIEVE_PORT set.
set -eu
PATH=$PATH:/usr/sbin

mkdir sieve tmp
echo "$2:{PLAIN}$3" >users
cat >dovecot.conf <<END
protocols = imap sieve
listen = 127.0.0.1
ssl = no
base_dir = $PWD/run
state_dir = $PWD/state
log_path = $PWD/dovecot.log
default_internal_user = $(id -un)
default_internal_group = $(id -gn)
default_login_user = $(id -un)
first_valid_uid = 1
mail_location = maildir:~/Maildir
passdb {
  driver = passwd-file
  args = $PWD/users
}
userdb {
  driver = static
  args = uid=$(id -u) gid=$(id -g) home=$PWD
}
plugin {
  sieve = file:~/sieve;active=~/active.sieve
}
service anvil {
  chroot =
}
service imap-login {
  chroot =
  inet_listener imap {
    port = $IMAP_PORT
  }
}
service managesieve-login {
  chroot =
  inet_listener sieve {
    port = $SIEVE_PORT
  }
}
END

sqlite3 data.db </usr/share/roundcube/SQL/sqlite.initial.sql
/usr/bin/python3 mail/seed.py "$2"
/usr/bin/python3 mail/sink.py "$SMTP_PORT" &
dovecot -F -c dovecot.conf &
until [ -S run/login/imap ]; do
	kill -0 $!
	sleep 0.1
done

cp /etc/roundcube/defaults.inc.php /etc/roundcube/mimetypes.php mail
ROUNDCUBE_CONFIG_DIR=$PWD/mail/ PHP_CLI_SERVER_WORKERS=3 exec php -d opcache.enable_cli=1 -S "$1" -t /var/lib/roundcube/public_html
