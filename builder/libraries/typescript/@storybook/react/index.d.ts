// The linker computes `ArgsOf`: the props of a component, or of the component that a `meta` object names.
interface ArgsOf<C> {}
interface Annotations<C> {
  args: ArgsOf<C>; render: (args: ArgsOf<C>, context: any) => any;
  argTypes: any; parameters: any; decorators: any; tags: string[]; play: any;
}
export interface Meta<C> extends Annotations<C> { component: C; title: string; id: string }
export interface StoryObj<C> extends Annotations<C> { name: string }
