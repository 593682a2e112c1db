/* The STM32F407 registers in use, named as in ST's reference manual RM0090. */
#ifndef BOARD_REGISTERS_H
#define BOARD_REGISTERS_H

#include <stdbool.h>
#include <stdint.h>

#define REGISTER(address) (*(volatile uint32_t *)(address))

#define RCC_CR REGISTER(0x40023800)
#define RCC_CR_HSEON (1U << 16)
#define RCC_CR_HSERDY (1U << 17)
#define RCC_CR_PLLON (1U << 24)
#define RCC_CR_PLLRDY (1U << 25)
#define RCC_PLLCFGR REGISTER(0x40023804)
#define RCC_PLLCFGR_AT_RESET 0x24003010U
#define RCC_PLLCFGR_FIELDS 0x0F437FFFU /* the other bits keep their reset values */
#define RCC_PLLCFGR_FROM_HSE(m, n, p, q)                                                           \
    ((m) | (n) << 6 | ((p) / 2 - 1) << 16 | 1U << 22 | (q) << 24)
#define RCC_CFGR REGISTER(0x40023808)
#define RCC_CFGR_SW 3U /* 0 is the internal oscillator, here and in SWS */
#define RCC_CFGR_SW_PLL 2U
#define RCC_CFGR_SWS (3U << 2)
#define RCC_CFGR_SWS_PLL (2U << 2)
#define RCC_CFGR_PPRE1_DIV4 (5U << 10)
#define RCC_CFGR_PPRE2_DIV2 (4U << 13)
#define RCC_AHB1RSTR REGISTER(0x40023810) /* a peripheral has the same bit in RSTR as in ENR */
#define RCC_AHB2RSTR REGISTER(0x40023814)
#define RCC_APB1RSTR REGISTER(0x40023820)
#define RCC_AHB1ENR REGISTER(0x40023830)
#define RCC_AHB1ENR_GPIOAEN (1U << 0)
#define RCC_AHB2ENR REGISTER(0x40023834)
#define RCC_AHB2ENR_RNGEN (1U << 6)
#define RCC_APB1ENR REGISTER(0x40023840)
#define RCC_APB1ENR_USART2EN (1U << 17)

#define FLASH_ACR REGISTER(0x40023C00)
#define FLASH_ACR_LATENCY 7U
#define FLASH_ACR_PRFTEN (1U << 8)
#define FLASH_ACR_ICEN (1U << 9)
#define FLASH_ACR_DCEN (1U << 10)
#define FLASH_ACR_ICRST (1U << 11)
#define FLASH_ACR_DCRST (1U << 12)

#define GPIOA_MODER REGISTER(0x40020000) /* two bits for each pin */
#define GPIO_MODE_ALTERNATE 2U
#define GPIOA_PUPDR REGISTER(0x4002000C) /* two bits for each pin */
#define GPIO_PULL_UP 1U
#define GPIOA_AFRL REGISTER(0x40020020) /* four bits for each pin */
#define GPIO_AF_USART2 7U

#define USART2_SR REGISTER(0x40004400)
#define USART_SR_RXNE (1U << 5)
#define USART_SR_TC (1U << 6)
#define USART_SR_TXE (1U << 7)
#define USART2_DR REGISTER(0x40004404)
#define USART2_BRR REGISTER(0x40004408)
#define USART2_CR1 REGISTER(0x4000440C)
#define USART_CR1_RE (1U << 2)
#define USART_CR1_TE (1U << 3)
#define USART_CR1_UE (1U << 13)

#define RNG_CR REGISTER(0x50060800)
#define RNG_CR_RNGEN (1U << 2)
#define RNG_SR REGISTER(0x50060804)
#define RNG_SR_DRDY (1U << 0)
#define RNG_SR_CECS (1U << 1)
#define RNG_SR_SECS (1U << 2)
#define RNG_SR_CEIS (1U << 5)
#define RNG_SR_SEIS (1U << 6)
#define RNG_DR REGISTER(0x50060808)

#define TIM2_CR1 REGISTER(0x40000000)
#define TIM_CR1_CEN (1U << 0)
#define TIM2_CNT REGISTER(0x40000024)
#define TIM2_ARR REGISTER(0x4000002C)

/* The core's own, from the Armv7-M Architecture Reference Manual. */
#define SCB_VTOR REGISTER(0xE000ED08)
#define SCB_CPACR REGISTER(0xE000ED88)
#define SCB_CPACR_FPU (15U << 20)
#define DEMCR REGISTER(0xE000EDFC)
#define DEMCR_TRCENA (1U << 24)
#define DWT_CTRL REGISTER(0xE0001000)
#define DWT_CTRL_CYCCNTENA (1U << 0)
#define DWT_CYCCNT REGISTER(0xE0001004)

/* Waits for the masked bits of a register to take a value. False after a tenth of a second or more
 * at 24 MHz, which is far longer than the crystal, the slowest part, needs to start. */
static inline bool register_reaches(const volatile uint32_t *reg, uint32_t mask, uint32_t value)
{
    for (uint32_t tries = 0; tries < 500000; tries++) {
        if ((*reg & mask) == value) {
            return true;
        }
    }
    return false;
}

/* Starts a peripheral's clock. The read gives it the time that it needs before a first access. */
static inline void clock_enable(volatile uint32_t *enable_register, uint32_t bit)
{
    *enable_register |= bit;
    (void)*enable_register;
}

/* Gives a peripheral's registers their reset values, and stops its clock. */
static inline void peripheral_stop(volatile uint32_t *reset_register,
                                   volatile uint32_t *enable_register, uint32_t bit)
{
    *reset_register |= bit;
    *reset_register &= ~bit;
    *enable_register &= ~bit;
}

#endif
