/** @type {import('next').NextConfig} */
export default {
  poweredByHeader: false,
  // `npm run typecheck` does this.
  typescript: { ignoreBuildErrors: true },
  // Nothing uses next/image, so its resizing route stays shut.
  images: { unoptimized: true },
  // Traces list the files that a standalone deployment copies. The package installs its dependencies instead.
  outputFileTracingExcludes: { '**': ['**/*'] },
  transpilePackages: ['@tonemark/charts'],
  experimental: { optimizePackageImports: ['@mantine/core', '@mantine/hooks'] },
  webpack(config, { dev, isServer }) {
    // Charts are drawn in the browser only. Leaving Plot out of the server bundle keeps the package small.
    if (isServer) config.resolve.alias['@observablehq/plot'] = false
    // Most installations build once, and would only wait for a cache of 300 MB to be written.
    if (!dev) config.cache = false
    return config
  },
}
