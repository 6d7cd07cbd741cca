FROM rust:1.95-bookworm AS build
WORKDIR /source
COPY . .
RUN cargo build --release --locked --workspace --bins

FROM debian:bookworm-slim
COPY --from=build /source/target/release/cutcard /source/target/release/cutcard-cert /usr/local/bin/
# The authorities are for a database that speaks TLS. The user is a number so that Kubernetes can tell it from root.
RUN apt-get update && apt-get install -y --no-install-recommends ca-certificates && rm -rf /var/lib/apt/lists/* \
    && groupadd --system --gid 999 cutcard && useradd --system --uid 999 --gid 999 cutcard \
    && install -d -o cutcard -g cutcard -m 700 /var/lib/cutcard
USER 999:999
ENV CUTCARD_DATA=/var/lib/cutcard CUTCARD_LISTEN=0.0.0.0:50051 CUTCARD_LOG_FORMAT=json
VOLUME /var/lib/cutcard
EXPOSE 50051
# With TLS, set CUTCARD_SERVER to a name in the certificate, and CUTCARD_SERVER_CA.
HEALTHCHECK --interval=10s --timeout=20s --start-period=30s CMD ["cutcard", "health"]
ENTRYPOINT ["cutcard"]
CMD ["serve"]
