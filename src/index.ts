export type * from './library/api';
export { openModel } from './library/model';
export { train } from './library/train';
