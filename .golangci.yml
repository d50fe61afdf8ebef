version: "2"
run:
  build-tags: [apps, clients, dialog, libraries, libreoffice, load, models, packages, live, nodered, pocketbase, redmine, roundcube, tryton, wordpress]
linters:
  default: standard
  enable: [bodyclose, errorlint, gocyclo, misspell, nolintlint, revive, unconvert, unparam]
  settings:
    gocyclo:
      min-complexity: 20
    misspell:
      mode: restricted
  exclusions:
    presets: [std-error-handling]
    rules:
      - linters: [gocyclo]
        path-except: ^bridge/
formatters:
  enable: [gofmt]
