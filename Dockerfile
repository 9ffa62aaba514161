# Any Debian-like image with Python 3.11 or later and its venv module will do.
ARG BASE=python:3.13-slim

FROM ${BASE} AS build
COPY . /src
RUN python3 -m venv /opt/nomicbot \
 && /opt/nomicbot/bin/pip install --no-cache-dir "/src[web,postgresql]"

FROM ${BASE}
RUN useradd --uid 10001 --user-group --no-create-home --home-dir /game --shell /usr/sbin/nologin nomicbot \
 && install -d -o nomicbot -g nomicbot -m 700 /game
COPY --from=build /opt/nomicbot /opt/nomicbot
ENV PATH=/opt/nomicbot/bin:/usr/local/bin:/usr/bin:/bin PYTHONUNBUFFERED=1
USER 10001:10001
WORKDIR /game
VOLUME /game
HEALTHCHECK --interval=60s --timeout=20s --start-period=60s CMD ["nomicbot", "health"]
ENTRYPOINT ["nomicbot"]
CMD ["run"]
