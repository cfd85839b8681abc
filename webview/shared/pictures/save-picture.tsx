import { Menu } from '../components';
import { saveFile, showError } from '../host';
import type { Picture } from './picture';
import { toPng } from './png';

const FORMATS = [
  { extension: 'svg', encode: async ({ svg }: Picture) => svg },
  { extension: 'png', encode: toPng },
];

interface SavePictureProps {
  /** What the picture shows, which also names its file. */
  name: string;
  draw: () => Picture | Promise<Picture>;
}

export function SavePicture({ name, draw }: SavePictureProps) {
  const save = async ({ extension, encode }: (typeof FORMATS)[number]) => {
    try {
      saveFile({ name, extension, content: await encode(await draw()) });
    } catch (error) {
      showError(`The picture could not be drawn (${String(error)}); try the other format, or show less in it.`);
    }
  };
  const items = FORMATS.map((format) => ({
    label: `Save as ${format.extension.toUpperCase()}…`,
    run: () => void save(format),
  }));
  return <Menu icon="save" label={`Save picture: ${name}`} items={items} />;
}
