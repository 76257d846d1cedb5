# dragon-server with the compilers that it needs, as a user with no privilege. See docs/operators.md.

FROM rust:1.95-bookworm AS build
WORKDIR /source
COPY . .
RUN cargo install --locked --path . --root /opt/dragon

FROM debian:bookworm-slim
# Debian keeps only the latest version of a package, so a pinned one would soon be gone.
# hadolint ignore=DL3008
RUN apt-get update \
    && apt-get install -y --no-install-recommends default-jdk-headless g++ nodejs pypy3 python3 \
    && rm -rf /var/lib/apt/lists/*
RUN useradd --uid 10001 --user-group --create-home --no-log-init dragon
COPY --from=build /opt/dragon/bin/ /usr/local/bin/
USER 10001:10001
# The variable for the tokens holds only their path.
# hadolint ignore=DL3064
ENV HOME=/home/dragon \
    DRAGON_LISTEN=0.0.0.0:50051 \
    DRAGON_TOKEN_FILE=/run/secrets/tokens \
    DRAGON_RUN_PROGRAMS=true
EXPOSE 50051
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s CMD ["dragon", "health", "--server", "127.0.0.1:50051"]
ENTRYPOINT ["dragon-server"]
