# Builds a release from a tag, and publishes it. See docs/releasing.md.
name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write # the release and its files
  packages: write # the image and the chart

jobs:
  release:
    runs-on: ubuntu-24.04 # it has buildah, skopeo and gh
    timeout-minutes: 60
    defaults:
      run:
        shell: bash -leo pipefail {0} # a login shell has the programs from conda-forge
    env:
      VERSION: ${{ github.ref_name }}
      GH_TOKEN: ${{ github.token }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version: "1.26"
          check-latest: true
          cache: false
      - uses: mamba-org/setup-micromamba@v2
        with:
          environment-name: release
          condarc: "channels: [conda-forge]"
          create-args: kubernetes-helm=4.2.0 syft=1.44.0

      - name: Test
        run: make test chart

      - name: Build
        run: make release VERSION="$VERSION" PROJECT="$GITHUB_REPOSITORY"

      - name: Publish the image and the chart
        run: |
          project=${GITHUB_REPOSITORY,,}
          skopeo login --username "$GITHUB_ACTOR" --password-stdin ghcr.io <<<"$GH_TOKEN"
          skopeo copy --all "oci-archive:dist/nodetriage_${VERSION}_image.tar" "docker://ghcr.io/$project:$VERSION"
          helm registry login --username "$GITHUB_ACTOR" --password-stdin ghcr.io <<<"$GH_TOKEN"
          helm push "dist/nodetriage-${VERSION#v}.tgz" "oci://ghcr.io/${project%/*}/charts"

      # Last, so that no release names an image that is not there.
      - name: Publish the files
        run: |
          flags=(--verify-tag --generate-notes)
          [[ $VERSION != *-* ]] || flags+=(--prerelease)
          gh release create "$VERSION" "${flags[@]}" dist/*
