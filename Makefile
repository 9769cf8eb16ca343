VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo dev)
IMAGE ?= ghcr.io/nodetriage/nodetriage:dev
ENGINE ?= docker
# How many test nodes run at once, and which scenarios run.
NODES ?= 8
RUN ?= .
DIST ?= dist
# The GitHub project that a release is published in, and the repository of its image.
PROJECT ?= nodetriage/nodetriage
REPOSITORY ?= ghcr.io/$(shell echo '$(PROJECT)' | tr A-Z a-z)
# The versions that make matrix tries.
KUBERNETES ?= 1.30.3 1.31.4 1.32.3 1.33.4 1.34.3

# Whatever can use these flags does, the Dockerfile too, so each package is compiled once.
FLAGS := GOFLAGS="$(shell go env GOFLAGS) -trimpath"
STATIC := CGO_ENABLED=0 $(FLAGS)
TAGS := grpcnotrace
# Most of Kubernetes' and gRPC's code never runs in the agent, yet is resident; inlining would add 0.8 MB to it.
# The plugin keeps inlining, since it decodes thousands of Nodes.
LEAN := -gcflags=k8s.io/...=-l -gcflags=google.golang.org/...=-l
BUILD = $(STATIC) go build -tags $(TAGS) -ldflags "-s -w -X main.version=$(VERSION)" -o bin/
SCRIPTS = $(shell grep -rlE '^\#!.*sh$$|^\# shellcheck shell' .ci deploy test)
# The packages with files that need cgo and libsystemd's headers.
SDJOURNAL = $(sort $(dir $(shell grep -rlE --include='*.go' '^//go:build.*sdjournal' .)))

.PHONY: build run test lint cross rules chart manifests generate oracle nodes e2e matrix e2e-vm bench soak image deploy clean
.PHONY: release dist dist-image dist-chart dist-sbom dist-krew

build:
	$(BUILD) $(LEAN) ./cmd/nodetriage
	$(BUILD) ./cmd/kubectl-nodetriage

run: build
	bin/nodetriage agent --listen=127.0.0.1:20260

test:
	@if [ "$$(go env CGO_ENABLED)" = 1 ] && command -v $$(go env CC) >/dev/null; then \
		set -x; go test -race ./...; \
	else \
		echo "No C compiler, which the race detector needs: testing without it."; \
		set -x; CGO_ENABLED=0 go test ./...; \
	fi

lint:
	$(STATIC) go vet -tags $(TAGS),e2e ./...
	$(STATIC) golangci-lint run ./...
	CGO_ENABLED=1 $(FLAGS) golangci-lint run --build-tags sdjournal $(SDJOURNAL)
	shellcheck -x $(SCRIPTS)
	actionlint .github/workflows/*.yaml

cross:
	$(STATIC) go test -tags $(TAGS),cross -count=1 ./test/cross

manifests:
	deploy/generate

chart:
	deploy/generate --check
	helm lint --quiet --strict --kube-version 1.30.0 deploy/chart
	$(STATIC) go test -tags $(TAGS),helm -count=1 ./test/chart

rules:
	promtool check rules deploy/prometheus/rules.yaml
	promtool test rules deploy/prometheus/rules_test.yaml
	amtool check-config deploy/alertmanager.yaml
	amtool config routes test --config.file=deploy/alertmanager.yaml --verify.receivers=page severity=critical
	amtool config routes test --config.file=deploy/alertmanager.yaml --verify.receivers=ticket severity=warning

generate:
	$(STATIC) go generate ./pkg/internal/catalog
	$(STATIC) go test ./pkg/internal/catalog -run Runbooks -update

oracle:
	test/journal/oracle

nodes:
	test/node/node prepare
	test/node/node state-metrics
	$(if $(TEST_NODE_RUNTIME)$(TEST_NODE_KUBERNETES),,TEST_NODE_RUNTIME=containerd1 TEST_NODE_KUBERNETES=1.30.3 test/node/node prepare)

e2e: nodes
	$(STATIC) go test -tags $(TAGS),e2e -count=1 -v -timeout=$(if $(MEASURE),0,28m) -parallel=100 -run='$(RUN)' ./test/e2e -nodes=$(NODES) $(if $(MEASURE),-measure=$(MEASURE))

matrix:
	for runtime in containerd1 containerd2; do for version in $(KUBERNETES); do \
		TEST_NODE_RUNTIME=$$runtime TEST_NODE_KUBERNETES=$$version $(MAKE) e2e || exit; \
	done; done

e2e-vm:
	test/node/node prepare
	$(STATIC) go test -tags $(TAGS),e2e -count=1 -v -timeout=0 -parallel=2 -run='Emulated.*($(RUN))' ./test/e2e -emulate

bench: build
	$(STATIC) go run ./test/bench -run='$(RUN)'
	for name in idle failing; do \
		if echo $$name | grep -qE '$(RUN)'; then $(MAKE) e2e RUN="(?i)Cost$$name" MEASURE=5m || exit; fi; \
	done

soak:
	$(MAKE) e2e RUN=Soak MEASURE=$(or $(MEASURE),10m)

# Docker sets BUILDPLATFORM itself; Debian 12's buildah does not.
image:
	$(ENGINE) build -t $(IMAGE) --build-arg VERSION=$(VERSION) $(if $(BASE),--build-arg BASE=$(BASE)) $(if $(PLATFORMS),--platform $(PLATFORMS)) \
		$(if $(filter-out docker,$(ENGINE)),--build-arg BUILDPLATFORM=linux/$(shell go env GOHOSTARCH)) .

# One at a time, since each rewrites the checksums. The chart is first because it refuses a bad version at once.
release:
	$(MAKE) -j1 dist-chart dist dist-image dist-sbom dist-krew

dist:
	$(STATIC) TAGS=$(TAGS) LEAN='$(LEAN)' deploy/release/archives '$(DIST)' '$(VERSION)' $(PLATFORMS)

dist-image:
	deploy/release/image '$(DIST)' '$(VERSION)'

dist-chart:
	deploy/release/chart '$(DIST)' '$(VERSION)' '$(REPOSITORY)'

dist-sbom:
	deploy/release/sbom '$(DIST)' '$(VERSION)'

dist-krew:
	deploy/release/krew '$(DIST)' '$(VERSION)' '$(PROJECT)'

deploy:
	$(if $(filter file,$(origin IMAGE)),$(error say which image the nodes should pull: make deploy IMAGE=...))
	sed 's|^\( *image:\) .*|\1 $(IMAGE)|' deploy/nodetriage.yaml | kubectl apply -f -

clean:
	rm -rf bin dist
