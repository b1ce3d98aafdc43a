/* A sensor agrees a post-quantum key with its gateway, then sends sealed readings.
 *
 *     wattle measure examples/sensor.c
 *     wattle measure examples/sensor.c --config bare -D PACKETS=10
 *
 * Both ends run here, and only the sensor's work is in the regions. */
#include <stdio.h>
#include <stdlib.h>

#include "wattle/aes_gcm.h"
#include "wattle/handshake.h"
#include "wattle/memory.h"
#include "wattle/meter.h"
#include "wattle/ml_kem.h"
#include "wattle/random.h"

#ifndef PACKETS
#define PACKETS 3
#endif

typedef struct {
    uint32_t nonce[3]; /* a counter: a key never sees one twice */
    uint8_t reading[16];
    uint8_t tag[16];
} packet;

typedef struct {
    wt_handshake_session session;
    uint8_t tag[32];
    uint8_t key[32];
} party;

static uint8_t psk[32]; /* installed on both at the factory */
static _Alignas(4) uint8_t public_key[WT_ML_KEM_PUBLIC_BYTES(WT_ML_KEM_768)];
static _Alignas(4) uint8_t secret_key[WT_ML_KEM_SECRET_BYTES(WT_ML_KEM_768)];
static _Alignas(4) uint8_t ciphertext[WT_ML_KEM_CIPHERTEXT_BYTES(WT_ML_KEM_768)];

static void require(wt_status status) {
    if (status != WT_OK) {
        printf("failed with status %d\n", status);
        exit(1);
    }
}

static void derive(party *self, wt_handshake_role role, uint8_t shared[32]) {
    const wt_handshake_field transcript[] = {
        {(const uint8_t *)"sensor", 6},
        {public_key, sizeof public_key},
        {ciphertext, sizeof ciphertext},
    };
    require(wt_handshake_derive(&self->session, self->tag, role, transcript, 3, shared, 32, psk,
                                sizeof psk));
    wt_wipe(shared, 32);
}

static void agree(party *sensor, party *gateway) {
    uint8_t shared[32];
    wt_meter_start_named("handshake");
    require(wt_ml_kem_keygen(WT_ML_KEM_768, public_key, secret_key, NULL));
    wt_meter_stop();

    require(wt_ml_kem_encaps(WT_ML_KEM_768, ciphertext, shared, public_key, NULL));
    derive(gateway, WT_HANDSHAKE_RESPONDER, shared);

    wt_meter_resume();
    require(wt_ml_kem_decaps(WT_ML_KEM_768, shared, secret_key, ciphertext));
    wt_wipe(secret_key, sizeof secret_key);
    derive(sensor, WT_HANDSHAKE_INITIATOR, shared);
    require(wt_handshake_confirm(sensor->key, &sensor->session, gateway->tag));
    wt_meter_stop();

    require(wt_handshake_confirm(gateway->key, &gateway->session, sensor->tag));
}

static void seal(packet *sent, const party *sensor, uint32_t number) {
    *sent = (packet){.nonce = {number}};
    snprintf((char *)sent->reading, sizeof sent->reading, "%u.5 C", (unsigned)(20 + number % 9));
    wt_meter_start_named("seal");
    require(wt_aes_gcm_encrypt(sent->reading, sent->tag, sizeof sent->tag, sensor->key, 32,
                               (const uint8_t *)sent->nonce, sizeof sent->nonce, NULL, 0,
                               sent->reading, sizeof sent->reading));
    wt_meter_stop();
}

static void receive(const packet *heard, const party *gateway) {
    uint8_t reading[sizeof heard->reading];
    require(wt_aes_gcm_decrypt(reading, heard->tag, sizeof heard->tag, gateway->key, 32,
                               (const uint8_t *)heard->nonce, sizeof heard->nonce, NULL, 0,
                               heard->reading, sizeof reading));
    printf("gateway: packet %u says %.16s\n", (unsigned)heard->nonce[0], (const char *)reading);
}

int main(void) {
    party sensor, gateway;
    require(wt_random(psk, sizeof psk));
    agree(&sensor, &gateway);
    for (uint32_t number = 0; number < PACKETS; number++) {
        packet on_air;
        seal(&on_air, &sensor, number);
        receive(&on_air, &gateway);
    }
    wt_wipe(&sensor, sizeof sensor);
    wt_wipe(&gateway, sizeof gateway);
    return 0;
}
