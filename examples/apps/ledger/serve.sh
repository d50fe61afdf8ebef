#!/bin/sh
# Usage: serve.sh ADDRESS USER PASSWORD
set -eu
export TRYTOND_CONFIG="$PWD/trytond.conf" TRYTONPASSFILE="$PWD/password" LANG=C.UTF-8

cat >"$TRYTOND_CONFIG" <<END
[database]
uri = sqlite://
path = $PWD
[web]
listen = $1
root = /usr/share/tryton-sao/www
[session]
timeout = 36000
END
echo "$3" >"$TRYTONPASSFILE"

touch shop.sqlite
trytond-admin --database shop --email "$2@example.com" --update account_invoice --activate-dependencies
# The helpers that set up the books come from the tests of Tryton, which want DB_NAME.
DB_NAME=shop /usr/bin/python3 ledger/seed.py "$2"
exec trytond --database shop
