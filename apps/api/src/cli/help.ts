import { Help, type Command, type HelpConfiguration } from 'commander'

const style: HelpConfiguration = {
  // With their arguments, the names leave too little of the line for Commander to wrap the descriptions.
  subcommandTerm: (command) => command.name(),
  // Commander does not say which flags are needed until one is missing.
  optionDescription: (option) => `${option.mandatory ? '(required) ' : ''}${new Help().optionDescription(option)}`,
}

/** Styles the help of a command and all beneath it, since an added command inherits nothing. */
export function styleHelp(command: Command): void {
  command.configureHelp(style)
  command.commands.forEach(styleHelp)
}
