GO ?= go
# Static, and the same bytes wherever the checkout is.
BUILD = CGO_ENABLED=0 $(GO) build -trimpath
PLATFORMS = linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64
VERSION = $(shell git describe --tags --always --dirty 2>/dev/null || echo devel)

.PHONY: build install sweep test lint bench dist clean

build:
	$(BUILD) -o bin/ ./cmd/greensim

install:
	CGO_ENABLED=0 $(GO) install -trimpath ./cmd/greensim

sweep: build
	bin/greensim sweep quick

test:
	$(GO) test ./...
	cd examples && $(GO) test ./...

lint:
	$(GO) vet ./...
	golangci-lint run ./...
	cd examples && $(GO) vet ./... && golangci-lint run ./...

# Options go in BENCH, as in: make bench BENCH='-parts permutation'
bench:
	$(GO) run ./bench $(BENCH)

# Each archive holds the source too: the manual links to it, and extensions build on it.
dist:
	rm -rf dist
	set -e; for platform in $(PLATFORMS); do \
		os=$${platform%/*} arch=$${platform#*/}; name=greensim-$(VERSION)-$$os-$$arch; \
		GOOS=$$os GOARCH=$$arch $(BUILD) -ldflags=-s -o dist/$$name/ ./cmd/greensim; \
		git archive HEAD | tar -x -C dist/$$name; \
		if [ $$os = windows ]; then (cd dist && zip -qr $$name.zip $$name); else tar -C dist -czf dist/$$name.tar.gz $$name; fi; \
		rm -r dist/$$name; \
	done

clean:
	rm -rf bin dist
