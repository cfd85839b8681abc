import type { Command } from 'commander';
import { explain } from './commands/explain';
import { exportCommand } from './commands/export';
import { inspect } from './commands/inspect';
import { predict } from './commands/predict';
import { sweep } from './commands/sweep';
import { threshold } from './commands/threshold';
import { train } from './commands/train';
import { tune } from './commands/tune';

export const commands: (() => Command)[] = [inspect, train, sweep, tune, threshold, predict, explain, exportCommand];
