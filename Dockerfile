FROM node:24-slim AS base
WORKDIR /app
COPY package.json package-lock.json .npmrc ./

# --ignore-scripts: `prepare` would build before the source is there, and Prisma's would download.
FROM base AS build
RUN npm ci --ignore-scripts --no-audit --no-fund
COPY . .
RUN npm run build

# --omit=optional: the Prisma CLI and TypeScript are optional peers of the Prisma client.
FROM base AS dependencies
RUN npm ci --omit=dev --omit=optional --ignore-scripts --no-audit --no-fund

FROM base
ENV NODE_ENV=production
# Or the C library keeps, for each thread, the most memory that it has ever used.
ENV MALLOC_ARENA_MAX=1
ENV MALLOC_MMAP_THRESHOLD_=131072
COPY --from=dependencies /app/node_modules node_modules
COPY --from=build /app/dist dist
COPY --from=build /app/prisma prisma
# The embedded database's directory, for a container that is given no DATABASE_URL.
RUN install -d -o node -g node .queenside && ln -s /app/dist/cli/main.js /usr/local/bin/queenside
VOLUME /app/.queenside
USER node
EXPOSE 4000
ENTRYPOINT ["queenside"]
CMD ["serve", "--host", "0.0.0.0"]
