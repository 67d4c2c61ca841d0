# Your application's image, which runs the seeder and then starts the application.
# Run the migrations first, bypassing the entrypoint: docker run --entrypoint ./migrate IMAGE

# Your image. It needs Python 3.11 or later with venv (Debian: python3-venv).
ARG BASE
FROM ${BASE} AS with-seeder
USER 0
COPY tenant_seeder-*.whl constraints.txt /opt/seeder/
RUN python3 -m venv /opt/seeder \
 && /opt/seeder/bin/pip install --quiet --no-cache-dir -c /opt/seeder/constraints.txt /opt/seeder/*.whl \
 && ln -s /opt/seeder/bin/seeder /usr/local/bin/seeder

# The build context holds the package, and whatever it extends or includes.
FROM with-seeder AS build
ARG PACKAGE=package
COPY . /source
RUN seeder build "/source/${PACKAGE}" /built

FROM with-seeder
COPY --from=build --chown=65532:65532 /built /package
ENV TENANT_PACKAGE_DIR=/package

# With a release, an old container that restarts cannot put its old package back.
#   --build-arg RELEASE=$(git log -1 --format=%ct) --build-arg REVISION=$(git rev-parse HEAD)
ARG RELEASE
ARG REVISION
ENV SEEDER_RELEASE=${RELEASE} SEEDER_REVISION=${REVISION}

# Your user and your command.
USER 65532:65532
ENTRYPOINT ["seeder", "run", "--"]
CMD ["node", "server.js"]
