# From the top folder: docker build -f docker/Dockerfile -t qiguan .
FROM debian:12-slim AS build
WORKDIR /src
# The compilers come first, so that their layer outlives a change of the source.
COPY scripts/packages.sh scripts/
RUN bash -c 'source scripts/packages.sh && need_packages build package'
COPY . .
RUN ./run package

FROM debian:12-slim
COPY --from=build /src/build/qiguan_*.deb /tmp/
RUN groupadd --gid 10001 qiguan \
 && useradd --uid 10001 --gid qiguan --home-dir /var/lib/qiguan --shell /usr/sbin/nologin qiguan \
 && apt-get update \
 && DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends /tmp/qiguan_*.deb curl \
 && rm -rf /tmp/qiguan_*.deb /var/lib/apt/lists/*
USER 10001:10001
ENV QIGUAN_SERVER_LISTEN=0.0.0.0:8080 QIGUAN_SERVER_DATA=/var/lib/qiguan
VOLUME /var/lib/qiguan
EXPOSE 8080
# Not /readyz: a node rides out the outage of a store, and a restart would not help it.
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s \
  CMD ["curl", "--fail", "--silent", "--noproxy", "*", "http://127.0.0.1:8080/healthz"]
ENTRYPOINT ["qiguan"]
CMD ["serve"]
