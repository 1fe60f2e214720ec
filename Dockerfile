ARG BUILDER_IMAGE=registry.access.redhat.com/ubi10/go-toolset:latest
ARG BASE_IMAGE=registry.access.redhat.com/ubi10/ubi-minimal:latest

# Go cross-compiles, and the last stage runs nothing, so a build for another architecture needs no emulator.
FROM --platform=$BUILDPLATFORM ${BUILDER_IMAGE} AS builder
# The builder's own user differs from image to image.
USER 0
# A builder whose Go is older than go.mod asks for fetches the right one.
ENV CGO_ENABLED=0 GOTOOLCHAIN=auto
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG LDFLAGS="-s -w"
ARG TARGETARCH
RUN GOOS=linux GOARCH=${TARGETARCH} go build -trimpath -ldflags "${LDFLAGS}" -o /out/kingpost ./cmd/kingpost

# Some releases of Buildah would otherwise keep the platform of the stage before.
FROM --platform=$TARGETPLATFORM ${BASE_IMAGE}
COPY --from=builder /out/kingpost /kingpost
COPY LICENSE /licenses/LICENSE
USER 65532:65532
ENTRYPOINT ["/kingpost"]
