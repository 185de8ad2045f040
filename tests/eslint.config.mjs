import js from '@eslint/js';
import globals from 'globals';

export default [
  js.configs.recommended,
  { files: ['tests/**'], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  { files: ['cli/editor/**', 'lib/bindings/**', 'docs/examples/**'], languageOptions: { globals: globals.browser } },
  { files: ['lib/platform/**', 'lib/bindings/javascript/vite.js'], languageOptions: { globals: globals.node } },
];
