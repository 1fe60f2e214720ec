ARG OPM_IMAGE=quay.io/operator-framework/opm:v1.73.0

# Only this stage runs a program, so a build for another architecture needs no emulator.
FROM --platform=$BUILDPLATFORM ${OPM_IMAGE} AS builder
COPY kingpost /configs/kingpost
# This checks the catalog, and spares its pod the work.
RUN ["/bin/opm", "serve", "/configs", "--cache-dir=/tmp/cache", "--cache-only"]

# Some releases of Buildah would otherwise keep the platform of the stage before.
FROM --platform=$TARGETPLATFORM ${OPM_IMAGE}
COPY --from=builder /configs /configs
COPY --from=builder /tmp/cache /tmp/cache
LABEL operators.operatorframework.io.index.configs.v1=/configs
ENTRYPOINT ["/bin/opm"]
CMD ["serve", "/configs", "--cache-dir=/tmp/cache"]
