# The web table, for a rented host. docs/hosting.md says how to build it and run it.
FROM python:3.13-slim AS build
COPY pyproject.toml README.md LICENSE /overseer/
COPY src /overseer/src
RUN python -m venv /opt/overseer && /opt/overseer/bin/pip install --no-cache-dir "/overseer[discord,postgres]"

FROM python:3.13-slim
COPY --from=build /opt/overseer /opt/overseer
RUN useradd --create-home overseer && install -d -o overseer /data
USER overseer
ENV PATH=/opt/overseer/bin:$PATH OVERSEER_DB=/data/overseer.db
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["overseer"]
CMD ["serve", "--host", "0.0.0.0"]
