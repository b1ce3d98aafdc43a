#include "engines/ntt/soft_hash.h"

#if !WT_HAS_NTT || !WT_HAS_KECCAK

void wt_ntt_engine_hash_start(wt_ntt_job *job, wt_ntt_hash function) {
    static void (*const init[])(wt_sha3_context *) = {
        [WT_NTT_SHAKE128] = wt_shake128_init,
        [WT_NTT_SHAKE256] = wt_shake256_init,
        [WT_NTT_SHA3_256] = wt_sha3_256_init,
        [WT_NTT_SHA3_512] = wt_sha3_512_init,
    };
    job->function = function;
    init[function](&job->hash);
}

void wt_ntt_soft_absorb(wt_ntt_job *job, const uint8_t *bytes, size_t len) {
    wt_ntt_note_status(job, wt_sha3_update(&job->hash, bytes, len));
}

void wt_ntt_engine_absorb_hinted(wt_ntt_job *job, unsigned slot, const uint8_t *hints,
                                 const wt_ntt_format *format) {
    wt_ntt_format plain = {
        .layout = wt_ntt_format_width(format), .scale = WT_NTT_UNIT, .count = format->count};
    wt_ntt_engine_convert(job, slot, slot, hints, format);
    wt_ntt_engine_absorb_slot(job, slot, &plain);
#if WT_HAS_NTT
    job->format = NULL; /* the driver knows a format by its address, and this one is about to go */
#endif
}

void wt_ntt_engine_hash_end(wt_ntt_job *job, uint32_t tail, unsigned tail_len) {
    uint8_t bytes[4];
    wt_store32_le(bytes, tail);
    wt_ntt_soft_absorb(job, bytes, tail_len);
}

void wt_ntt_hash_seed(wt_ntt_job *job, wt_ntt_hash function, const uint8_t *seed, size_t len,
                      uint32_t tail, unsigned tail_len) {
    wt_ntt_engine_hash_start(job, function);
    wt_ntt_engine_absorb(job, seed, len);
    wt_ntt_engine_hash_end(job, tail, tail_len);
}

void wt_ntt_soft_squeeze(wt_ntt_job *job, uint8_t *bytes, size_t len) {
    bool endless = job->function == WT_NTT_SHAKE128 || job->function == WT_NTT_SHAKE256;
    wt_ntt_note_status(job, endless ? wt_shake_squeeze(bytes, len, &job->hash)
                                    : wt_sha3_final(bytes, &job->hash));
}

#endif
