# Any image with Python 3.11 or later as python3, and its venv module.
ARG BASE=docker.io/library/python:3.11-slim

FROM ${BASE} AS build
# mcp for `seeder serve`, anthropic for `seeder push`, or both with a comma.
ARG EXTRAS=
ENV PIP_CONSTRAINT=/source/constraints.txt
COPY . /source
# pip and the build backend go in /tools, which is not copied to the final image.
RUN python3 -m venv /tools \
 && /tools/bin/pip install --quiet hatchling \
 && /tools/bin/pip wheel --quiet --no-deps --no-build-isolation --wheel-dir /dist /source \
 && python3 -m venv --without-pip /opt/seeder \
 && /tools/bin/pip --python /opt/seeder/bin/python install --quiet --no-compile \
      "$(ls /dist/*.whl)${EXTRAS:+[$EXTRAS]}"

FROM ${BASE}
COPY --from=build /opt/seeder /opt/seeder
# A read-only root cannot cache bytecode, and Python's images ship none for the standard library.
# Unchecked hashes stay valid when a builder resets file times.
RUN python3 -m compileall -q -f -j 0 --invalidation-mode unchecked-hash -x '/(tests?|idlelib|lib2to3)/' \
      /opt/seeder/lib "$(python3 -c 'import sysconfig; print(sysconfig.get_path("stdlib"))')" \
 && mkdir /package
ENV PATH=/opt/seeder/bin:$PATH TENANT_PACKAGE_DIR=/package
# The user is a number, so that Kubernetes can verify runAsNonRoot.
USER 65532:65532
ENTRYPOINT ["seeder"]
CMD ["run"]
