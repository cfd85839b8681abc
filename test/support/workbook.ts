import { strToU8, zipSync } from 'fflate';

const RELATIONSHIPS = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';

function cellXml(cell, column, row) {
  const at = `r="${String.fromCharCode(65 + column)}${row + 1}"`;
  if (cell === null) return '';
  if (typeof cell === 'number') return `<c ${at}><v>${cell}</v></c>`;
  if (typeof cell === 'string') return `<c ${at} t="inlineStr"><is><t>${cell}</t></is></c>`;
  return `<c ${cell.at === null ? '' : cell.at ? `r="${cell.at}"` : at} ${cell.attributes ?? ''}>${cell.xml}</c>`;
}

/** An .xlsx file of sheets by name. A cell is a number, text, null, or `{ xml, attributes, at }`; style 1 is a date. */
export function workbook(sheets, properties = '', states = {}) {
  const each = (write) => Object.keys(sheets).map(write).join('');
  const rowXml = (cells, row) =>
    `<row r="${row + 1}">${cells.map((cell, at) => cellXml(cell, at, row)).join('')}</row>`;
  const parts = {
    'xl/workbook.xml': `<workbook><workbookPr ${properties}/><sheets>${each((name, id) => `<sheet name="${name}" sheetId="${id + 1}" state="${states[name] ?? 'visible'}" r:id="s${id}"/>`)}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${each((_, id) => `<Relationship Id="s${id}" Type="${RELATIONSHIPS}/worksheet" Target="worksheets/${id}.xml"/>`)}</Relationships>`,
    'xl/styles.xml':
      '<styleSheet><numFmts><numFmt numFmtId="164" formatCode="yyyymmdd"/></numFmts><cellXfs><xf numFmtId="0"/><xf numFmtId="164"/></cellXfs></styleSheet>',
  };
  Object.values(sheets).forEach((rows, id) => {
    parts[`xl/worksheets/${id}.xml`] = `<worksheet><sheetData>${rows.map(rowXml).join('')}</sheetData></worksheet>`;
  });
  return zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])));
}

/** A sheet's rows from CSV without quotes. */
export const sheetOf = (csv) =>
  csv
    .trim()
    .split('\n')
    .map((line) => line.split(',').map((text) => (isNaN(text) ? text : Number(text))));
