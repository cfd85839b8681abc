import assert from 'node:assert/strict';
import { codesOf, contentOf, read } from './reading';

const TWINS = [
  ['zero in accounting format', 'k;v\na; 1.234,56 € \nb; -   € \nc;1,00- €\n', 'k,v\na,1234.56\nb,0\nc,-1\n'],
  ['brackets before a unit', 'k,v\na,(5.5)%\nb,3%\n', 'k,v\na,-5.5\nb,3\n'],
  ['whole reais', 'k,v\na,R$ 1.234\nb,R$ 12.500\n', 'k,v\na,1234\nb,12500\n'],
  ['one column of decimal commas', 'v\n1.234,56\n2,5\n7\n', 'v\n1234.56\n2.5\n7\n'],
  ["R's write.table", '"a" "b"\n"1" 1.5 "u v"\n"2" NA "w"\n', ',a,b\n1,1.5,u v\n2,,w\n'],
  ["one variable from R's write.table", '"x"\n"1" 1.5\n"2" NA\n"3" 7\n', ',x\n1,1.5\n2,\n3,7\n'],
  ['one variable of words from R', '"my x"\n"u" "a b"\n"v" "c"\n"w" "c"\n', ',my x\nu,a b\nv,c\nw,c\n'],
  ['one variable from R without quotes', 'x\n1 5.1\n2 4.9\n3 7\n', ',x\n1,5.1\n2,4.9\n3,7\n'],
  ['one variable from R with tabs', '"x"\n"1"\t1.5\n"2"\t2\n"3"\t7\n', ',x\n1,1.5\n2,2\n3,7\n'],
  ['spaces without quotes', 'a b c\n1.5 u x\n2 w y\n', 'a,b,c\n1.5,u,x\n2,w,y\n'],
  ['words from psql', ' a | b\n---+---\n x | u\n y | v\n x | v\n(3 rows)\n', 'a,b\nx,u\ny,v\nx,v\n'],
  [
    'a box from mysql',
    '+---+---+\n| n | b |\n+---+---+\n| 1 | u |\n| 5 | v |\n| 2 | v |\n+---+---+\n3 rows in set (0.00 sec)\n',
    'n,b\n1,u\n5,v\n2,v\n',
  ],
  ['nulls of database tools', 'k,v\na,(null)\nb,[NULL]\nc,3\n', 'k,v\na,\nb,\nc,3\n'],
  ['a total labelled on the right', 'x,y,c\n1,2,a\n3,4,b\n4,6,Total\n', 'x,y,c\n1,2,a\n3,4,b\n'],
  ['Spanish afternoons', 'd;v\n14/01/2024 3:00:00 p. m.;2\n', 'd,v\n2024-01-14 15:00:00,2\n'],
  ['Portuguese weekdays', 'd;v\nterça-feira, 5 de março de 2024;1\n', 'd,v\n2024-03-05,1\n'],
  ['Russian years', 'd;v\n25.03.2021 г.;1\n26.03.2021г.;2\n', 'd,v\n2021-03-25,1\n2021-03-26,2\n'],
  ["Oracle's timestamps", 'd,v\n05-MAR-24 02.30.15.500000000 PM,1\n', 'd,v\n2024-03-05 14:30:15.5,1\n'],
  [
    'the zero dates of MySQL and Excel',
    'd,e\n2024-03-05,25/03/2024\n0000-00-00 00:00:00,00/01/1900\n2024-03-06,26/03/2024\n',
    'd,e\n2024-03-05,2024-03-25\nNA,NA\n2024-03-06,2024-03-26\n',
  ],
  ['columns numbered under their names', 'k;v;w\n1;2;3\na;5;6\nb;7;8\na;9;1\n', 'k,v,w\na,5,6\nb,7,8\na,9,1\n'],
  [
    'Spanish statistics under the data',
    'k;v\na;1\nb;2\na;3\nb;6\nPromedio;3\nMáximo;6\nMínimo;1\nDesv. estándar;2,2\n',
    'k,v\na,1\nb,2\na,3\nb,6\n',
  ],
  [
    'statistics of any name under a total',
    'k;v;c\na;1;x\nb;2;y\na;2;x\nb;6;y\nИтого;11;\nМода;2;\nРазмах;5;\n',
    'k,v,c\na,1,x\nb,2,y\na,2,x\nb,6,y\n',
  ],
  ['Russian months', 'd;v\nянв.24;1\nфев.24;2\n', 'd,v\n2024-01-01,1\n2024-02-01,2\n'],
];

describe('exports of spreadsheets, R and databases', () => {
  for (const [form, text, clean] of TWINS) {
    it(`reads ${form}`, async () => assert.deepEqual(contentOf(await read(text)), contentOf(await read(clean))));
  }

  for (const names of ['k,1990,2000,2019', 'k,2021,2020,2019', 'k,400.5,401.2,402.7']) {
    it(`takes ${names} for column names`, async () => {
      const table = await read(`${names}\nPeru,1,2,5\nChad,3,1,9\nFiji,3,1,9\n`);
      assert.equal(table.columns.map((column) => column.name).join(), names);
    });
  }

  it('keeps a last row with a long name and a gap', async () => {
    assert.equal((await read('name,a,b\nAna,1,2\nBo,3,4\nJuan de la Cruz,,5\n')).rowCount, 3);
  });

  it('keeps a first row of 1, 2, 3 among numbers', async () => {
    assert.equal((await read('a,b,c\n1,2,3\n4,4,1\n2,7,5\n')).rowCount, 3);
  });

  it('keeps long negative identifiers apart', async () => {
    const [ids] = contentOf(await read('id,v\n-9007199254740993,1\n-9007199254740992,2\n'));
    assert.deepEqual(ids.cells, ['-9007199254740993', '-9007199254740992']);
  });

  it('says that 1.234 is ambiguous between tabs', async () => {
    assert.deepEqual(codesOf(await read('a\tb\n1.234\tx\n980\ty\n')), ['ambiguous-number']);
  });
});
