FROM node:22-bookworm-slim AS build
WORKDIR /source
COPY . .
# `npm ci` builds too.
RUN npm ci --include=dev

# A second install leaves out what only the build needs, and keeps the locked versions.
FROM build AS package
RUN mkdir /app && npm pack --ignore-scripts --pack-destination /tmp && tar -xzf /tmp/tonemark-*.tgz -C /app --strip-components 1 \
  && npm ci --omit=dev --ignore-scripts && mv node_modules /app/

FROM node:22-bookworm-slim
COPY --from=package /app /app
RUN ln -s /app/bin/tonemark.js /usr/local/bin/tonemark && install -d -o node -g node -m 700 /data
ENV TONEMARK_DATA=/data TONEMARK_LOG=info
USER node
WORKDIR /data
VOLUME /data
EXPOSE 4000
ENTRYPOINT ["tonemark"]
CMD ["serve", "--host", "0.0.0.0"]
