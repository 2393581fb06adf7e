# See docs/hosting-on-a-server.md.
FROM debian:bookworm-slim

RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates python3-venv \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --system --uid 999 --home-dir /data frayed \
    && install --directory --owner frayed --mode 700 /data

COPY . /src
RUN python3 -m venv /opt/frayed && /opt/frayed/bin/pip install --no-cache-dir "/src[postgres]"

ENV PATH=/opt/frayed/bin:$PATH FRAYED_DATA_DIR=/data
USER frayed
WORKDIR /data
VOLUME /data
EXPOSE 8000

# The first start after an upgrade can take minutes, while it rebuilds the search text.
HEALTHCHECK --start-period=10m \
    CMD ["python", "-c", "import urllib.request as u; u.urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["frayed", "serve", "--host", "0.0.0.0"]
