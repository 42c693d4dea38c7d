import { Component, type ReactNode } from 'react';
import { Failed } from '../controls/empty-state.tsx';

interface Props {
  visit: string;
  children: ReactNode;
}

interface State {
  visit?: string;
  error?: Error;
}

/** Keeps an error in one view from blanking the window. Going elsewhere clears it. */
export class ErrorBoundary extends Component<Props, State> {
  override state: State = {};

  static getDerivedStateFromError(error: Error): State {
    return { error };
  }

  static getDerivedStateFromProps({ visit }: Props, state: State): State {
    return visit === state.visit ? state : { visit, error: undefined };
  }

  override render(): ReactNode {
    const { error } = this.state;
    if (!error) return this.props.children;
    return <Failed title="Relnotes hit an internal error" error={error} retry={() => location.reload()} />;
  }
}
