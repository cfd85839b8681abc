import type { Command } from 'commander';
import { inspect } from './commands/inspect';
import { sweep } from './commands/sweep';
import { train } from './commands/train';

export const commands: (() => Command)[] = [inspect, train, sweep];
