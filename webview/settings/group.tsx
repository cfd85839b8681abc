import type { ComponentChildren } from 'preact';

export const SettingsGroup = ({ title, children }: { title: string; children: ComponentChildren }) => (
  <fieldset class="settings-group">
    <legend>{title}</legend>
    {children}
  </fieldset>
);
