# Needs Go and make. lint also needs Node; the rest installs what it lacks.

GOLANGCI_VERSION    := v2.15.0
CONFORMANCE_VERSION := 0.2.0-alpha.12
APIDIFF_VERSION     := v0.0.0-20261121134650-e1094eeca1b5

VERSION   ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo dev)
FUZZTIME  ?= 10s
PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64

GOLANGCI    := .cache/golangci-lint-$(GOLANGCI_VERSION)/golangci-lint
CONFORMANCE := .cache/conformance-$(CONFORMANCE_VERSION)
APIDIFF     := .cache/apidiff-$(APIDIFF_VERSION)/apidiff
BUILD       := CGO_ENABLED=0 go build -trimpath -ldflags '-s -w -X main.version=$(VERSION)'

# One package at a time: several browsers at once starve a small machine.
TEST := go test -p 1 -count=1 -timeout 30m

.PHONY: build demo test lint api dialog libraries apps load fuzz bench conformance snapshots dist browser clean

build:
	$(BUILD) -o bin/ ./server/cmd/fast-browser

demo: build browser
	@bin/fast-browser demo

test: browser
	@.ci/install cc
	CGO_ENABLED=1 go build -race ./...
	CGO_ENABLED=1 $(TEST) -race ./...

lint: $(GOLANGCI)
	$(GOLANGCI) run
	cd bridge/page && npm ci && npm run lint

# At a release: make api API=record
api: $(APIDIFF)
	.ci/api $(APIDIFF) $(API)

dialog: browser
	@.ci/install dialog
	$(TEST) -tags dialog -run Zenity ./approval
	$(TEST) -tags dialog ./server/e2e/desktop

libraries: browser
	$(TEST) -tags libraries ./server/e2e/libraries

# Each slow application is a name for .ci/install, and a build tag.
SLOW_APPS = wordpress nodered

apps: browser
	@.ci/install apps $(SLOW_APPS)
	$(TEST) -v -tags "apps $(SLOW_APPS)" ./server/e2e/apps

load: browser
	$(TEST) -v -tags load ./server/e2e/load

fuzz:
	@set -e; grep -rHo --include='*_test.go' --exclude-dir=.cache '^func Fuzz[A-Za-z]*' . | while IFS=': ' read -r file _ name; do \
		echo "$$name"; go test "$${file%/*}" -run '^$$' -fuzz "^$$name\$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 1x; \
	done

bench: browser
	@.ci/install apps
	go run ./examples/bench

conformance: $(CONFORMANCE)
	@.ci/install node22
	PATH="$(CURDIR)/.cache/node22/bin:$(CURDIR)/$(CONFORMANCE)/node_modules/.bin:$$PATH" $(TEST) -v -tags conformance -run Conformance ./server

snapshots:
	$(TEST) -run Stable ./server/cmd/fast-browser ./server/e2e/docs -update

dist:
	@.ci/install zip
	rm -rf dist
	@set -e; for platform in $(PLATFORMS); do \
		os=$${platform%/*}; arch=$${platform#*/}; name=fast-browser-$(VERSION)-$$os-$$arch; \
		echo "dist/$$name"; \
		GOOS=$$os GOARCH=$$arch $(BUILD) -o dist/$$name/ ./server/cmd/fast-browser; \
		cp -R LICENSE README.md docs dist/$$name; \
		mkdir dist/$$name/examples; cp -R examples/clients examples/plans dist/$$name/examples; \
		if [ $$os = windows ]; then (cd dist && zip -qr $$name.zip $$name); else tar -C dist -czf dist/$$name.tar.gz $$name; fi; \
		rm -r dist/$$name; \
	done
	cd dist && $$(command -v sha256sum || echo shasum -a 256) fast-browser-* > SHA256SUMS

browser:
	@.ci/install browser

clean:
	rm -rf bin dist .cache

$(GOLANGCI):
	GOBIN="$(CURDIR)/$(@D)" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_VERSION)

$(APIDIFF):
	GOBIN="$(CURDIR)/$(@D)" go install golang.org/x/exp/cmd/apidiff@$(APIDIFF_VERSION)

$(CONFORMANCE):
	npm install --prefix "$@.part" --ignore-scripts --loglevel=error @modelcontextprotocol/conformance@$(CONFORMANCE_VERSION)
	mv "$@.part" "$@"
