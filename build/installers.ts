import type { Configuration } from 'electron-builder';

const { GITHUB_SERVER_URL, GITHUB_REPOSITORY } = process.env;

export default {
  appId: 'app.relnotes.desktop',
  // dist/ has a package.json of its own, and needs no other file.
  directories: { app: 'dist', output: 'release', buildResources: 'build' },
  // Every dependency is bundled. This tells electron-builder to neither rebuild nor pack node_modules.
  beforeBuild: () => false,
  icon: 'build/icon.png',
  publish: null,
  extraMetadata: {
    desktopName: 'relnotes-desktop.desktop',
    // A deb must name a home page. Outside GitHub Actions none is known, and this name is reserved for saying so.
    homepage: GITHUB_REPOSITORY ? `${GITHUB_SERVER_URL}/${GITHUB_REPOSITORY}` : 'https://relnotes.invalid',
  },

  electronFuses: {
    runAsNode: false,
    enableNodeOptionsEnvironmentVariable: false,
    enableNodeCliInspectArguments: false,
    grantFileProtocolExtraPrivileges: false,
    onlyLoadAppFromAsar: true,
    enableEmbeddedAsarIntegrityValidation: true,
    // Flipping fuses breaks the signature, without which Apple silicon runs nothing.
    resetAdHocDarwinSignature: true,
  },

  linux: {
    target: ['AppImage', 'deb'],
    // The deb puts this name on PATH, where `relnotes` is the command line.
    executableName: 'relnotes-desktop',
    syncDesktopName: true,
    category: 'Development',
    maintainer: 'The Relnotes authors',
  },
  // The default runtime needs FUSE 2, which Ubuntu 24.04 lacks, and starts the app with --no-sandbox.
  toolsets: { appimage: '1.0.3' },
  deb: {
    // A list replaces electron-builder's, which lacks the last two. Newer systems have renamed ALSA's package.
    depends: [
      'libgtk-3-0',
      'libnotify4',
      'libnss3',
      'libxss1',
      'libxtst6',
      'xdg-utils',
      'libatspi2.0-0',
      'libuuid1',
      'libsecret-1-0',
      'libgbm1',
      'libasound2t64 | libasound2',
    ],
  },
  mac: { target: 'dmg', category: 'public.app-category.developer-tools' },
  win: { target: 'nsis' },
} satisfies Configuration;
