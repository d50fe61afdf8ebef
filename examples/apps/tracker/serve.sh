#!/bin/sh
# Usage: serve.sh ADDRESS USER PASSWORD
set -eu
here=$PWD

mkdir config files log tmp
echo "production: {adapter: sqlite3, database: '$here/data.db', timeout: 10000}" >config/database.yml
printf 'production:\n  attachments_storage_path: %s\n  email_delivery:\n    delivery_method: :test\n' "$here/files" >config/configuration.yml
od -An -N32 -tx1 /dev/urandom | tr -d ' \n' >config/secret_key.txt

# Debian's Redmine keeps all that it writes in the folder that this names, from /usr/share/redmine/instances.
export REDMINE_INSTANCE="../../../..$here" RAILS_ENV=production RAILS_SERVE_STATIC_FILES=1 LANG=C.UTF-8
cd /usr/share/redmine
ruby "$here/tracker/seed.rb" "$2" "$3"
exec puma --config - --environment production --bind "tcp://$1"
