const ID_WORD = /(^| )(id|uuid|guid|identifier|key)$|^(id|uuid|identificador|идентификатор|ид)( |$)/;
/** The numbers of people and firms in Spain, Brazil and Russia. */
const REGISTER = /^(dni|nif|cpf|cnpj|инн|снилс)( |$)/;
const THING =
  '(subject|patient|participant|respondent|customer|user|student|row|' +
  'sujeto|sujeito|paciente|participante|cliente|usu[aá]rio|alumno|aluno|пациент|респондент|клиент)';
const THING_NAME = new RegExp(`^${THING} ?(id|number|num|nbr|nr|no|names?)?$|^(index|unnamed 0( \\d+)?)$`);
const NUMBER_WORD = /(^| )(number|num|nbr|nr|no|código|codigo|номер)$|^(n ?[º°]|n[uú]mero)$|^(№|номер )/;

/** How much a name suggests an identifier. It only ever supports what the values show: "cell number" may be a count. */
export function nameHint(name: string): 'strong' | 'weak' | null {
  const words = name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .replace(/[\s_.:#-]+/g, ' ')
    .trim();
  if (ID_WORD.test(words) || REGISTER.test(words) || THING_NAME.test(words)) return 'strong';
  return NUMBER_WORD.test(words) ? 'weak' : null;
}
