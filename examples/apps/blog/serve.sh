#!/bin/sh
# Usage: serve.sh WORDPRESS_FOLDER ADDRESS USER PASSWORD
set -eu
PATH=$PATH:/usr/sbin

cp -rL "$1" site
cp blog/wp-config.php site

# The database has no port, and only this account can enter the folder of its socket.
mkdir -p data/blog
mariadbd --no-defaults --user="$(id -un)" --datadir="$PWD/data" --socket="$BLOG_SOCKET" \
	--skip-networking --skip-grant-tables --innodb-log-file-size=8M --innodb-flush-log-at-trx-commit=0 &
until mariadb --no-defaults --socket="$BLOG_SOCKET" --execute '' 2>/dev/null; do
	kill -0 $!
	sleep 0.1
done

php blog/seed.php "$3" "$4"
PHP_CLI_SERVER_WORKERS=3 exec php -d opcache.enable_cli=1 -S "$2" -t site
