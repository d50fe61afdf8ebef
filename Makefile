# Needs Go and make, and installs whatever else a target needs.

GOLANGCI_VERSION    := v2.15.0
CONFORMANCE_VERSION := 0.2.0-alpha.12
MCPB_VERSION        := 2.1.2
REGISTRY_VERSION    := v1.5.0

VERSION   ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo dev)
FUZZTIME  ?= 10s
PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64

GOLANGCI    := .cache/golangci-lint-$(GOLANGCI_VERSION)/golangci-lint
CONFORMANCE := .cache/conformance-$(CONFORMANCE_VERSION)
MCPB        := .cache/mcpb-$(MCPB_VERSION)
REGISTRY    := .cache/registry-$(REGISTRY_VERSION)
BUILD       := CGO_ENABLED=0 go build -trimpath -ldflags '-s -w -X main.version=$(VERSION)'

# In the whole browser, and one package at a time: several browsers at once starve a small machine.
TEST := THOROUGH=1 go test -p 1 -count=1 -timeout 30m

.PHONY: build demo test lint dialog film oracle clients libraries apps models load fuzz bench conformance snapshots dist packages browser clean

build:
	$(BUILD) -o bin/ ./server/cmd/fast-browser

demo: build browser
	@bin/fast-browser demo

# The packages that start a browser, the slow ones first.
BROWSING = $(addprefix ./server/,e2e/faults e2e/pages e2e/truth e2e/jobs e2e/teach e2e/docs e2e/outline cmd/... internal/rig)
UNITS    = $(filter-out $(shell go list $(BROWSING)),$(shell go list ./...))
CHECKED  = $(if $(THOROUGH),CGO_ENABLED=1 go test -race,go test) -count=1 -timeout 30m

# THOROUGH=1 uses the whole browser and the race detector throughout, and strikes each protocol command with every kind of fault.
test: browser
	@.ci/install npm $(if $(THOROUGH),cc,shell)
	@echo "Building, and running the unit tests"
	@$(CHECKED) $(UNITS)
	@cd bridge/page && node --test --test-reporter=dot
	@echo "Running the browser tests: faults, pages, jobs and the manual's examples (about $(if $(THOROUGH),twenty,five) minutes on two cores)"
	@$(CHECKED) -p $(if $(THOROUGH),1,2) $(BROWSING)

lint: $(GOLANGCI)
	@.ci/install flake8 shellcheck
	$(GOLANGCI) run
	cd bridge/page && npm ci && npm run lint
	flake8 --max-line-length 120 examples/apps server/e2e/models
	shellcheck .ci/install .ci/run examples/film/teach.sh examples/apps/*/serve.sh

dialog: browser
	@.ci/install dialog
	$(TEST) -tags dialog -run Zenity ./approval
	$(TEST) -tags dialog ./server/e2e/desktop

film: build browser
	@.ci/install dialog film
	examples/film/teach.sh

clients: browser
	@.ci/install npm tmux
	npm install --prefix .cache/clients --ignore-scripts --loglevel=error @openai/codex@0.169.0 @google/gemini-cli@0.61.0
	$(TEST) -tags clients ./server/e2e/clients

oracle:
	@.ci/install libreoffice
	$(TEST) -v -tags libreoffice -run LibreOffice ./server/internal/rowfile

libraries: browser
	$(TEST) -tags libraries ./server/e2e/libraries

# Each slow application is a name for .ci/install, and a build tag.
SLOW_APPS = wordpress nodered redmine pocketbase roundcube tryton

apps: browser
	@.ci/install apps $(SLOW_APPS)
	$(TEST) -v -tags "apps $(SLOW_APPS)" ./server/e2e/apps

# A model's name on Hugging Face.
MODEL ?= HuggingFaceTB/SmolLM2-360M-Instruct

models: browser .cache/models/$(MODEL).gguf
	@.ci/install llama
	LLAMA_SERVER="$(CURDIR)/.cache/llama/bin/llama-server" MODEL_FILE="$(CURDIR)/.cache/models/$(MODEL).gguf" \
		$(TEST) -timeout 60m -v -tags models ./server/e2e/models

load: browser
	$(TEST) -timeout 60m -v -tags load ./server/e2e/load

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

# To publish, give NPM_NAME and REGISTRY_NAME: see docs/install.md.
dist: $(MCPB)
	@.ci/install zip npm
	rm -rf dist .cache/dist
	@set -e; for platform in $(PLATFORMS); do \
		os=$${platform%/*}; arch=$${platform#*/}; \
		echo "building $$platform"; \
		GOOS=$$os GOARCH=$$arch $(BUILD) -o .cache/dist/$$os-$$arch/ ./server/cmd/fast-browser; \
	done
	@go run ./server/internal/packaging -from .cache/dist -to "$(CURDIR)/dist" -mcpb "$(CURDIR)/$(MCPB)/node_modules/.bin/mcpb" \
		-version '$(VERSION)' -npm-name '$(NPM_NAME)' -registry-name '$(REGISTRY_NAME)'

packages: browser dist $(REGISTRY)
	MCPB="$(CURDIR)/$(MCPB)" REGISTRY_SCHEMAS="$(CURDIR)/$(REGISTRY)" $(TEST) -v -tags packages ./server/e2e/packages

browser:
	@.ci/install browser

clean:
	rm -rf bin dist .cache

$(GOLANGCI):
	GOBIN="$(CURDIR)/$(@D)" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_VERSION)

.cache/models/%.gguf:
	@.ci/install llama
	HF_HUB_CACHE=.cache/huggingface .cache/llama/bin/python server/e2e/models/testdata/convert.py $* $@

$(CONFORMANCE):
	npm install --prefix "$@.part" --ignore-scripts --loglevel=error @modelcontextprotocol/conformance@$(CONFORMANCE_VERSION)
	mv "$@.part" "$@"

$(MCPB):
	@.ci/install npm
	npm install --prefix "$@.part" --ignore-scripts --loglevel=error @anthropic-ai/mcpb@$(MCPB_VERSION)
	mv "$@.part" "$@"

# The MCP registry's schemas for server.json.
$(REGISTRY):
	go mod download github.com/modelcontextprotocol/registry@$(REGISTRY_VERSION)
	mkdir -p "$@"
	cp "$$(go env GOMODCACHE)"/github.com/modelcontextprotocol/registry@$(REGISTRY_VERSION)/internal/validators/schemas/*.json "$@"
