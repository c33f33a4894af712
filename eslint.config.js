import js from '@eslint/js'
import reactHooks from 'eslint-plugin-react-hooks'
import { defineConfig, globalIgnores } from 'eslint/config'
import globals from 'globals'
import ts from 'typescript-eslint'

const tests = ['**/*.test.{ts,tsx}', '**/test/**', '**/*.config.*', 'apps/web/codegen.ts']

/** Imports run one way: web → (GraphQL) → api → vision → core. */
const forbid = (files, regex, message) => ({
  files: [files],
  ignores: tests,
  rules: { 'no-restricted-imports': ['error', { patterns: [{ regex, message }] }] },
})
const otherWorkspace = '^(\\.\\./)+(apps|packages|api|web|core|vision)/(.*/)?src(/|$)'

export default defineConfig(
  globalIgnores(['**/dist', '**/.next', '**/generated', '**/next-env.d.ts', '**/.venv', 'tonemark-data']),
  js.configs.recommended,
  ts.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    files: ['**/*.{ts,tsx}'],
    ignores: tests,
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/await-thenable': 'error',
      '@typescript-eslint/no-floating-promises': 'error',
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
    },
  },
  { files: ['apps/web/**'], extends: [reactHooks.configs.flat.recommended] },
  forbid('packages/core/**', `^(node:|@tonemark/|@prisma/|graphql|type-graphql)|${otherWorkspace}`, 'core is pure.'),
  forbid('packages/charts/**', `^(node:|@tonemark/)|${otherWorkspace}`, 'Charts are drawn by pages and reports alike.'),
  forbid(
    'packages/vision/**',
    `^(@tonemark/(api|web)|@prisma/|graphql|type-graphql)|${otherWorkspace}`,
    'vision may import core only.',
  ),
  forbid('apps/api/**', `^@tonemark/web|${otherWorkspace}`, 'The API imports vision and core, by package name.'),
  forbid(
    'apps/web/**',
    `^(@tonemark/(?!charts/)|@prisma/)|${otherWorkspace}`,
    'Pages reach data through GraphQL only.',
  ),
)
