const ID_WORD = /(^| )(id|uuid|guid|identifier|key)$|^(id|uuid|identificador|идентификатор|ид)( |$)/;
const THING =
  '(subject|patient|participant|respondent|customer|user|student|row|' +
  'sujeto|sujeito|paciente|participante|cliente|usu[aá]rio|alumno|aluno|пациент|респондент|клиент)';
const THING_NAME = new RegExp(`^${THING} ?(id|number|num|nbr|nr|no|names?)?$|^(index|unnamed 0( \\d+)?)$`);
const NUMBER_WORD = /(^| )(number|num|nbr|nr|no|código|codigo|номер)$|^(n ?[º°]|n[uú]mero)$|^(№|номер )/;
/** Things that are identified by a number. The same names can head amounts: an invoice, or DNI (solar irradiance). */
const NUMBERED = new RegExp(
  '^(' +
    '(tele|cell ?|mobile |home |work )?phone|tel|mobile|fax|tel[eé]fono|telefone|celular|m[oó]vil|телефона?|' +
    'invoice|receipt|order|ticket|account|card|serial|policy|claim|contract|passport|barcode|isbn|imei|ssn|' +
    'record|case|sample|batch|lot|transaction|employee|member|tracking|reference|' +
    'factura|fatura|pedido|cuenta|conta|сч[её]та?|заказа?|договора?|dni|nif|cpf|cnpj|инн|снилс' +
    ')$',
);
const NUMBER_WORDS = /(?<=^| )(number|num|nbr|nr|no|n ?[º°]|n[uú]mero|номер|№|de|d[oa])(?= |$)/g;

/** What is often measured in steps of one, in English, Spanish, Portuguese, French, German and Russian. */
const QUANTITY = new RegExp(
  '^(' +
    '(year|yr|season|quarter|month|week|day|hour|minute|second|period|step|epoch|generation|cycle|age|dose)s?|' +
    't|time|timestep|date|decade|cohort|vintage|depth|distance|temperature|' +
    '(a[ñn]o|anio|trimestre|semana|d[ií]a|hora|minuto|per[ií]odo)s?|m[eê]s(es)?|tiempo|tempo|edad|idade|' +
    '(ann[eé]e|semaine|jour|heure)s?|mois|temps|jahr|monat|woche|stunde|zeit|год|месяц|неделя|день|час|время|возраст' +
    ')$',
);
const COUNTING_WORD = /^(id|key|index|number|num|nbr|nr|no)$/;

const wordsOf = (name: string): string =>
  name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .replace(/[\s_.:#-]+/g, ' ')
    .trim();

/** How strongly a name suggests an identifier. The values must agree too, since "cell number" may be a count. */
export function nameHint(name: string): 'strong' | 'weak' | null {
  const words = wordsOf(name);
  if (ID_WORD.test(words) || THING_NAME.test(words)) return 'strong';
  return NUMBER_WORD.test(words) ? 'weak' : null;
}

/** Whether a name is a `NUMBERED` thing, a code or empty, once any word for "number" is removed. */
export function namesNumberedThing(name: string): boolean {
  const words = wordsOf(name);
  const thing = words.replace(NUMBER_WORDS, '').trim();
  return thing === '' || NUMBERED.test(thing) || /(^| )c[oó]digo$|^(№|номер )/.test(words);
}

/** Whether a name is that of a time or another quantity: `year`, `yearID`, `days_since`, but not `day_pass_id`. */
export function namesQuantity(name: string): boolean {
  const words = wordsOf(name).split(/[ ()[\]]+/);
  const telling = words.filter((word) => word && !COUNTING_WORD.test(word));
  const ends = nameHint(name) ? telling.slice(-1) : [telling[0], ...telling.slice(-1)];
  return ends.some((word) => QUANTITY.test(word));
}

/** A column named "row" whose values repeat is the row of a field, a plate or a hall, not of the table. */
export const namesGridRow = (name: string): boolean => /^row ?(number|num|nbr|nr|no)?$/.test(wordsOf(name));

const PERIOD = new RegExp(
  '^((fiscal|calendar|survey) )?(' +
    '(year|yr|quarter|month|week|day|hour|period|wave)s?|t|time|time ?(step|stamp)|date|year ?month|' +
    'a[ñn]o|anio|trimestre|m[eê]s|semana|d[ií]a|per[ií]odo|ann[eé]e|mois|semaine|jour|jahr|monat|woche|' +
    'год|месяц|неделя|день' +
    ')( (id|index|number|num|no))?$',
);

/** Whether a name is that of the period in which a row was observed: `year`, but not `year_built`. */
export const namesPeriod = (name: string): boolean => PERIOD.test(wordsOf(name));

/** A date with such a name gives the age of a person or thing, not the time when the row was observed. */
export const namesLifeEvent = (name: string): boolean =>
  /birth|nacimiento|nascimento|naissance|geburt|рожден|\b(dob|born|built|founded|hired?|joined|joining)\b/.test(
    wordsOf(name),
  );

const SUBJECT = /^(id|(subj|subject|patient|participant|person|animal|sujeto|paciente) ?(id|number|num|nbr|nr|no)?)$/;

/** Whether a name denotes a study's subject, who may be measured repeatedly. */
export const namesSubject = (name: string): boolean => SUBJECT.test(wordsOf(name));

const KIND = new RegExp(
  '(^| )(' +
    '(post|postal|zip|pin|geo) ?code|postal|zip ?[3-5]?|zcta|fips|geohash|plz|postleitzahl|cep|c[oó]digo postal|индекс|' +
    'area|region|district|county|city|town|municipality|neighbou?rhood|tract|street|location|airport|route|origin|destination|' +
    'store|shop|branch|outlet|warehouse|merchant|vendor|supplier|seller|manufacturer|brand|department|dept|' +
    'product|item|article|sku|upc|ean|asin|stock ?code|part|model|movie|book|song|campaign|' +
    'category|type|diagnosis|icd ?\\d*|procedure|occupation|industry|' +
    'tienda|loja|producto|produto|produit|magasin|filiale|produkt|artikel|магазина?|товара?|артикул' +
    ')( ?(id|code|key|number|num|nbr|nr|no))?( \\d)?$|^(code|code postal|c[oó]digo|код)$',
);

/** Whether a name denotes a place, a product or another category whose values recur in new rows, unlike a patient. */
export const namesKind = (name: string): boolean => KIND.test(wordsOf(name));
