import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';

const root = join(import.meta.dirname, '..');

/** Each exported type of a file, spelled out in full. */
function spelledOut(path) {
  const { config } = ts.readConfigFile(join(root, 'tsconfig.json'), ts.sys.readFile);
  const { options } = ts.convertCompilerOptionsFromJson(
    { ...config.compilerOptions, lib: ['ES2023'], types: [] },
    root,
  );
  const program = ts.createProgram([path], options);
  const checker = program.getTypeChecker();
  const { NoTruncation, InTypeAlias } = ts.TypeFormatFlags;
  return checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(path))).map((symbol) => {
    const type = checker.typeToString(checker.getDeclaredTypeOfSymbol(symbol), undefined, NoTruncation | InTypeAlias);
    return `export type ${symbol.name} = ${type};`;
  });
}

/** The library's types as one file that imports nothing: api.ts, with the engine's types in place of its imports. */
export function writeDeclarations() {
  const api = readFileSync(join(root, 'src/library/api.ts'), 'utf8').replace(/^.* from '.*';\s+/gm, '');
  const functions = ['export declare const train: Train;', 'export declare const openModel: OpenModel;'];
  const engine = spelledOut(join(root, 'src/library/engine-types.ts'));
  writeFileSync(join(root, 'dist/library.d.cts'), [api, ...functions, ...engine, ''].join('\n'));
}
