import fc from 'fast-check';

fc.configureGlobal({ seed: Number(process.env.HATCHERY_SEED ?? 92) });
