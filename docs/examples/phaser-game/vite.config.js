import splinebake from 'splinebake/vite';

export default { plugins: [splinebake()] };
