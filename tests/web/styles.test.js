// Only styles/ is global. Every other stylesheet is a CSS module, whose rules reach only the elements given its classes.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';

const SOURCE = fileURLToPath(new URL('../../web/src', import.meta.url));

const filesUnder = (folder) =>
  readdirSync(join(SOURCE, folder), { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory() ? filesUnder(join(folder, entry.name)) : join(folder, entry.name),
  );
const read = (path) => readFileSync(join(SOURCE, path), 'utf8');
const captures = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);
const classesIn = (selector) => captures(selector, /\.([a-z][\w-]*)/gi);
const localClassesIn = (selector) => classesIn(selector.replace(/:global\([^)]*\)/g, ''));

function selectorsOf(path) {
  return captures(read(path).replace(/\/\*.*?\*\//gs, ''), /([^{};]+)\{/g)
    .filter((prelude) => !prelude.includes('@'))
    .flatMap((prelude) => prelude.split(',').map((selector) => selector.trim()))
    .filter((selector) => !/^(from|to|[\d.]+%)$/.test(selector));
}

const files = filesUnder('.');
const views = files.filter((path) => path.endsWith('.tsx'));
const sheets = files.filter((path) => path.endsWith('.css'));
const scoped = sheets.filter((path) => !path.startsWith('styles/'));
const globalClasses = new Set(sheets.filter((path) => !scoped.includes(path)).flatMap(selectorsOf).flatMap(classesIn));

test('no stylesheet outside styles/ is global, nor any rule of one', () => {
  assert.ok(scoped.length > 0);
  for (const path of scoped) {
    assert.match(path, /\.module\.css$/);
    for (const selector of selectorsOf(path)) {
      assert.ok(localClassesIn(selector).length > 0, `"${selector}" in ${path} needs a class of that file`);
    }
  }
});

test('a class that is named as global is one of styles/', () => {
  const named = [
    ...scoped.map((path) => [path, captures(read(path), /:global\(([^)]*)\)/g).flatMap(classesIn)]),
    ...views.map((path) => [path, captures(read(path), /(?:class="|classNames\(')([^"']+)/g).join(' ').match(/\S+/g)]),
  ];
  for (const [path, names] of named) {
    for (const name of names ?? []) assert.ok(globalClasses.has(name), `styles/ has no .${name}, which ${path} names`);
  }
});

test("every class of a module is used, and a module's animations are its own", () => {
  for (const path of scoped) {
    const imports = (view) => captures(read(view), /as css from '(.*)'/g).some((to) => join(view, '..', to) === path);
    const used = views.filter(imports).flatMap((view) => captures(read(view), /\bcss\.(\w+)/g));
    for (const name of selectorsOf(path).flatMap(localClassesIn)) {
      assert.ok(used.includes(name), `nothing uses .${name} of ${path}`);
    }
    for (const name of captures(read(path), /animation: ([\w-]+)/g)) {
      assert.ok(read(path).includes(`@keyframes ${name} `), `${path} lacks the keyframes ${name}`);
    }
  }
});
